"""The subcommands of `python -m rules_engine`. Each module has `configure` and `run`."""
