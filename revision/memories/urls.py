from django.urls import include, path
from rest_framework.routers import SimpleRouter

from revision.memories.api.contents import ImportViewSet, UnitViewSet
from revision.memories.api.memories import MemoryViewSet
from revision.memories.pages import files, memories, units

api = SimpleRouter(use_regex_path=False)
api.register("memories", MemoryViewSet, "api-memory")
api.register("memories/<int:memory_id>/units", UnitViewSet, "api-unit")
api.register("memories/<int:memory_id>/imports", ImportViewSet, "api-import")

memory = [
    path("", memories.show, name="memory"),
    path("summary/", memories.summary, name="summary"),
    path("rename/", memories.rename, name="rename"),
    path("delete/", memories.delete, name="delete"),
    path("restore/", memories.restore, name="restore"),
    path("export/", files.export, name="export"),
    path("imports/", files.imports, name="imports"),
    path("imports/<int:upload_id>/retry/", files.retry, name="retry-import"),
    path("imports/<int:upload_id>/discard/", files.discard, name="discard-import"),
    path("imports/<int:upload_id>/undo/", files.undo, name="undo-import"),
    path("units/", units.add, name="add-unit"),
    path("units/<int:unit_id>/", units.edit, name="unit"),
    path("units/<int:unit_id>/delete/", units.delete, name="delete-unit"),
]

app_name = "memories"
urlpatterns = [
    path("memories/", memories.index, name="index"),
    path("memories/<int:memory_id>/", include(memory)),
    path("api/", include(api.urls)),
]
