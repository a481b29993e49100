from games.urls import history, replay, table

urlpatterns = [*table.urlpatterns, *history.urlpatterns, *replay.urlpatterns]
