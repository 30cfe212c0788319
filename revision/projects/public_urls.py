"""The routes that a public link opens. They need its key, and no account."""

from django.urls import path

from revision.projects.api import public as api
from revision.projects.pages import public

app_name = "public"
urlpatterns = [
    path("read/<uuid:link_id>/", public.read, name="read"),
    path("read/<uuid:link_id>/open/", public.open_link, name="open"),
    path("read/<uuid:link_id>/<int:sentence_id>/ask/", public.ask, name="ask"),
    path("api/public/<uuid:link_id>/", api.PublicViewSet.as_view({"get": "retrieve"}), name="api-read"),
    path("api/public/<uuid:link_id>/ask/", api.PublicViewSet.as_view({"post": "ask"}), name="api-ask"),
]
