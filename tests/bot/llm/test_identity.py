from itertools import combinations, product

import pytest

from bot.llm.identity import same_model

# Each entry is one model, under several names. No two entries are the same model.
MODELS = [
    """gpt-4o openai/gpt-4o-2024-08-06 azure/eu/gpt-4o openrouter/openai/gpt-4o:online
    chatgpt-4o-latest ft:gpt-4o-2024-08-06:acme::x1""",
    "gpt-4o-mini azure/gpt-4o-mini-2024-07-18 OpenAI/GPT-4o-Mini",
    "o4-mini azure/o4-mini-2025-04-16",
    "gpt-4 gpt-4-0613",
    "gpt-4-turbo gpt-4-turbo-2024-04-09",
    "gpt-4.1 github_copilot/gpt-4.1-2025-04-14",
    "gpt-3.5-turbo azure/gpt-35-turbo-16k",
    "gpt-5.1 databricks/databricks-gpt-5-1",
    "gpt-5 snowflake/openai-gpt-5",
    """groq/openai/gpt-oss-20b ollama/gpt-oss:20b bedrock/openai.gpt-oss-20b-1:0
    vertex_ai/openai/gpt-oss-20b-maas ollama/gpt-oss:20b-cloud""",
    "cerebras/gpt-oss-120b ollama_chat/gpt-oss:120b",
    """claude-3-5-sonnet-latest openrouter/anthropic/claude-3.5-sonnet
    bedrock/us.anthropic.claude-3-5-sonnet-20241022-v2:0 vertex_ai/claude-3-5-sonnet-v2@20241022""",
    "claude-sonnet-4-5-20250929 openrouter/anthropic/claude-sonnet-4.5 heroku/claude-4-5-sonnet",
    "claude-sonnet-4-0 claude-4-sonnet-20250514 vertex_ai/claude-sonnet-4@20250514",
    "claude-opus-4-6 global.anthropic.claude-opus-4-6-v1",
    "claude-haiku-4-5 bedrock/converse/eu.anthropic.claude-haiku-4-5-20251001-v1:0",
    "gemini/gemini-2.0-flash vertex_ai/gemini-2.0-flash-001 gemini/gemini-2.0-flash-exp",
    "gemini/gemini-2.5-flash gemini-2.5-flash-preview-05-20 gemini-2.5-flash-preview-09-2025",
    "gemini/gemini-2.5-flash-lite openrouter/google/gemini-2.5-flash-lite",
    """ollama/llama3.1:70b together_ai/meta-llama/Meta-Llama-3.1-70B-Instruct-Turbo
    bedrock/meta.llama3-1-70b-instruct-v1:0 ollama/llama3.1:70b-instruct-q4_K_M
    fireworks_ai/accounts/fireworks/models/llama-v3p1-70b-instruct""",
    "groq/llama-3.1-8b-instant cerebras/llama3.1-8b",
    "groq/llama-3.3-70b-versatile cloudflare/@cf/meta/llama-3.3-70b-instruct-fp8-fast",
    "groq/llama3-70b-8192 replicate/meta/llama-3-70b",
    """openrouter/meta-llama/llama-4-maverick meta_llama/Llama-4-Maverick-17B-128E-Instruct-FP8
    bedrock/meta.llama4-maverick-17b-instruct-v1:0""",
    "ollama/gemma3:27b openrouter/google/gemma-3-27b-it:free ollama/gemma3:27b-it-qat",
    "ollama/gemma3:12b bedrock/google.gemma-3-12b-it",
    "ollama/gemma2:27b deepinfra/google/gemma-2-27b-it",
    "ollama/qwen3:14b deepinfra/Qwen/Qwen3-14B ollama/hf.co/unsloth/Qwen3-14B-GGUF:Q8_0",
    "ollama/qwen3:1.7b fireworks_ai/qwen3-1p7b",
    "ollama/qwen3:235b bedrock/qwen.qwen3-235b-a22b-2507-v1:0",
    "local/small ollama/qwen3.5:4b openai/Qwen3.5-4B-Q4_K_M.gguf",
    "local/mini ollama/smollm2:1.7b huggingface/HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "local/tiny ollama/smollm2:135m",
    "deepseek/deepseek-r1 us.deepseek.r1-v1:0 together_ai/deepseek-ai/DeepSeek-R1-0528-tput",
    "deepseek/deepseek-v3 bedrock/deepseek.v3-v1:0 openrouter/deepseek/deepseek-chat-v3-0324",
    "bedrock/deepseek.v3.2 fireworks_ai/deepseek-v3p2",
    "deepseek/deepseek-v4-flash openrouter/deepseek/deepseek-v4-flash",
    "mistral/mistral-large-latest vertex_ai/mistral-large@2411-001 mistral.mistral-large-2402-v1:0",
    "mistral/open-mixtral-8x7b ollama/mixtral:8x7b mistral.mixtral-8x7b-instruct-v0:1",
    "ollama/mixtral-8x22B-Instruct-v0.1",
    "xai/grok-4 oci/xai.grok-4",
    "xai/grok-4-fast",
    "openai/juror-1",
    "openai/juror-2",
    "openai/chat",
    "openai/default",
]


@pytest.mark.parametrize("names", MODELS, ids=lambda names: names.split()[0])
def test_every_spelling_is_the_same_model(names):
    assert [pair for pair in product(names.split(), repeat=2) if not same_model(*pair)] == []


def test_other_sizes_versions_and_tiers_are_other_models():
    pairs = (pair for a, b in combinations(MODELS, 2) for pair in product(a.split(), b.split()))
    assert [pair for pair in pairs if same_model(*pair)] == []


@pytest.mark.parametrize(
    ("open_ended", "exact"),
    [
        ("ollama/llama3.1:latest", "groq/llama-3.1-8b-instant"),
        ("gemini/gemini-flash-latest", "vertex_ai/gemini-2.5-flash"),
        ("deepseek/deepseek-chat", "bedrock/deepseek.v3.2"),
    ],
)
def test_a_name_that_may_point_at_a_model_counts_as_it(open_ended, exact):
    assert same_model(open_ended, exact)
