"""Where Hard's weights come from: `python -m rules_engine train`."""
