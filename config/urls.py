from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from revision.checks.api import CheckViewSet
from revision.engines.api import EngineViewSet
from revision.operations import refusals
from revision.operations.health import healthz

api = SimpleRouter()
api.register("checks", CheckViewSet, basename="api-check")
api.register("engines", EngineViewSet, basename="api-engine")

urlpatterns = [
    path("", include("revision.checks.urls")),
    path("", include("revision.accounts.urls")),
    path("engines/", include("revision.engines.urls")),
    path("projects/", include("revision.projects.urls")),
    path("", include("revision.projects.public_urls")),
    path("", include("revision.notifications.urls")),
    path("", include("revision.memories.urls")),
    path("", include("revision.evaluations.urls")),
    path("", include("revision.studies.urls")),
    path("", include("revision.reports.urls")),
    path("", include("revision.clients.urls")),
    path("api/", include(api.urls)),
    path("api/", include("revision.projects.api.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("language/", login_not_required(set_language), name="set-language"),
    path("healthz", healthz, name="healthz"),
]
handler400, handler404, handler500 = refusals.bad_request, refusals.not_found, refusals.server_error
