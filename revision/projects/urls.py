from django.urls import path

from revision.projects import comparison, views

urlpatterns = [
    path("", views.home, name="home"),
    path("checks/", views.submit, name="submit"),
    path("checks/forget/", views.forget, name="forget"),
    path("checks/<uuid:check_id>/", views.show_check, name="check"),
    path("checks/<uuid:check_id>/<int:version>/", views.poll, name="poll"),
    path("checks/<uuid:check_id>/<int:version>/retry/", views.retry, name="retry"),
    path("checks/<uuid:check_id>/<int:version>/stop/", views.stop, name="stop"),
    path("sentences/<int:sentence_id>/table/", views.show_table, name="table"),
    path("compare/", comparison.start, name="compare"),
    path("compare/<uuid:comparison>/", comparison.show, name="comparison"),
]
