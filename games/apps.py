from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import broadcast, runner, tables

        tables.changed.connect(broadcast.table_changed)
        tables.changed.connect(runner.table_changed)
