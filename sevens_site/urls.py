from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from accounts.lanes import Lane, in_lane
from accounts.school import not_at_school
from games.capacity import lanes
from sevens_site import home_screen, posters, search
from sevens_site.privacy import privacy
from sevens_site.serving.health import healthz, stuck
from sevens_site.status import status

# The admin's own log-in form has no limit on attempts, so it sends people to the site's.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = _("Sevens admin")

HEALTH = Lane("health", 2, 7, apology=stuck)

_pages = [
    path("", include("games.urls")),
    path("", include("sevens_site.guide.urls")),
    path("privacy/", privacy, name="privacy"),
    path("accounts/", include("accounts.urls")),
]
twins = search.twins_of(_pages)

urlpatterns = [
    # Of two routes with one name, `reverse` takes the later. A twin shares its route's lane too.
    *(path(f"{language}/", include(twins)) for language in search.PREFIXED),
    *_pages,
    path(
        "sitemap.xml",
        not_at_school(sitemap),
        {"sitemaps": {"pages": search.PublicPages}},
        name="sitemap",
    ),
    path("picture/<slug:kind>.png", in_lane(posters.poster, lanes.REPLAYS), name="link-picture"),
    path("robots.txt", search.robots, name="robots"),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("worker.js", home_screen.service_worker, name="service-worker"),
    path("offline/", home_screen.offline, name="offline"),
    path("healthz", in_lane(healthz, HEALTH), name="healthz"),
    path("admin/status/", admin.site.admin_view(status), name="status"),
    path("admin/", admin.site.urls),
]

handler400 = "sevens_site.errors.bad_request"
handler403 = "sevens_site.errors.forbidden"
handler404 = "sevens_site.errors.not_found"
handler429 = "accounts.views.entrance.too_many_requests"  # read by allauth
handler500 = "sevens_site.errors.server_error"
