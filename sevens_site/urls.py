from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("", include("sevens_site.guide.urls")),
]

handler400 = "sevens_site.errors.bad_request"
handler403 = "sevens_site.errors.forbidden"
handler404 = "sevens_site.errors.not_found"
handler500 = "sevens_site.errors.server_error"
