"""What every part of the REST API shares."""

from typing import Any

from rest_framework import exceptions, pagination, parsers, status
from rest_framework.response import Response

from translation.errors import UserError


class ConflictError(UserError):
    """Someone else changed the same thing first."""


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **options: Any) -> Any:
        try:
            return super().parse(*args, **options)
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class Pagination(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework import views  # it imports the parser above as it loads

    if isinstance(error, ConflictError):
        return Response({"detail": str(error)}, status.HTTP_409_CONFLICT)
    return views.exception_handler(
        exceptions.ParseError(str(error)) if isinstance(error, UserError) else error, context
    )


def describe_refusals(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Add to the OpenAPI schema that any operation can refuse."""
    refusal = {"description": "Why, as `detail` or by field.", "content": {"application/json": {"schema": {}}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = refusal
    return result
