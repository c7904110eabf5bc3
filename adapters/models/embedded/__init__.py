"""The model that runs on this machine, on llama.cpp."""
