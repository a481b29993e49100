"""The addresses as a page under /ja/ writes them, so that its links keep its language."""

from django.conf.urls.i18n import i18n_patterns

from sevens_site import urls

# Here the twins come last, under the prefix of the active language.
urlpatterns = [*urls.urlpatterns, *i18n_patterns(*urls.twins, prefix_default_language=False)]

handler400 = urls.handler400
handler403 = urls.handler403
handler404 = urls.handler404
handler500 = urls.handler500
