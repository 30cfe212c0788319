from django.urls import path, re_path

from revision.clients import views
from revision.clients.languagetool.views import serve

# Some clients add a slash or "v2/" to the address that they are given, whether or not it has one already.
ACTION = r"v2/+(?:v2/)?(?P<action>check|languages|maxtextlength)/?$"

app_name = "clients"
urlpatterns = [
    path("accounts/programs/", views.page, name="page"),
    path("accounts/programs/addresses/", views.make_address, name="make-address"),
    path("accounts/programs/addresses/<int:address_id>/revoke/", views.revoke_address, name="revoke-address"),
    path("accounts/programs/preferences/", views.save_preferences, name="save-preferences"),
    re_path(rf"^{ACTION}", serve, name="with-key"),
    re_path(rf"^lt/(?P<secret>[^/]+)/+{ACTION}", serve, name="at-address"),
]
