from django.urls import include, path
from rest_framework.routers import SimpleRouter

from revision.evaluations import views
from revision.evaluations.api import EvaluationViewSet
from revision.evaluations.submissions import FORMATS

api = SimpleRouter(use_regex_path=False)
api.register("evaluations", EvaluationViewSet, "api-evaluation")

evaluation = [
    path("", views.show, name="evaluation"),
    path("errors/", views.errors, name="errors"),
    *(path(f"scores.{kind}", views.download, {"kind": kind}, name=kind) for kind in FORMATS),
    path("retry/", views.retry, name="retry"),
    path("delete/", views.delete, name="delete"),
]

app_name = "evaluations"
urlpatterns = [
    path("evaluations/", views.index, name="index"),
    path("evaluations/<int:scoring_id>/", include(evaluation)),
    path("api/", include(api.urls)),
]
