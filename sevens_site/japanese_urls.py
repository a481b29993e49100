"""The addresses as a page under /ja/ writes them, so that its links stay Japanese."""

from django.urls import include, path

from sevens_site import urls

urlpatterns = [*urls.urlpatterns, path("ja/", include(urls.twins))]  # here they come last

handler400 = urls.handler400
handler403 = urls.handler403
handler404 = urls.handler404
handler500 = urls.handler500
