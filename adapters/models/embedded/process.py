"""The process that runs llama.cpp's server. It lives until its standard input closes."""

import json
import os
import sys


def main() -> None:
    order = json.loads(sys.stdin.readline())
    # Whatever llama.cpp prints must not be taken for the address.
    address_pipe = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    # Threads that spin while they wait crawl as soon as another program wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = order["path"]
    params.n_ctx = order["context"]
    if order["compact_context"]:
        params.cache_type_k = params.cache_type_v = xllamacpp.ggml_type.GGML_TYPE_Q8_0
    params.n_parallel = 1
    params.cache_ram_mib = 0  # no two readings share a prefix worth keeping
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = order["threads"]
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [order["key"]]
    params.ui = False
    params.warmup = False
    params.verbosity = 1
    server = xllamacpp.Server(params)
    print(server.listening_address, file=address_pipe, flush=True)
    sys.stdin.read()
    os._exit(0)  # an orderly stop would first finish the reply in hand


if __name__ == "__main__":
    main()
