"""Model providers, all reached through litellm."""
