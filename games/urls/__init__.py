from games.urls import daily, history, replay, table

urlpatterns = [*table.urlpatterns, *history.urlpatterns, *replay.urlpatterns, *daily.urlpatterns]
