"""The OpenAPI description as a page, which needs no script."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

type Schema = dict[str, Any]


def reference(request: HttpRequest) -> HttpResponse:
    schema: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    shapes = schema["components"]["schemas"]

    def kind(of: Schema) -> str:
        if "allOf" in of:
            return kind(of["allOf"][0]) + (" or null" if of.get("nullable") else "")
        if "$ref" in of:
            name: str = of["$ref"].rpartition("/")[2]
            return (
                name
                if "properties" in shapes[name] and not name.startswith("Paginated")
                else kind(shapes[name])
            )
        if "enum" in of:
            return " | ".join(of["enum"])
        if "results" in of.get("properties", ()):
            return f"a page of {kind(of['properties']['results']['items'])}"
        text = (
            f"list of {kind(of['items'])}" if "items" in of else str(of.get("format", of["type"]))
        )
        return f"{text} or null" if of.get("nullable") else text

    def row(name: str, of: Schema, description: str) -> tuple[str, str, str]:
        # A list of choices is appended to the description, and is shown as the type.
        return name, kind(of), description.partition("* `")[0].strip()

    operations = [
        {
            "path": path,
            "description": get["description"],
            "answer": kind(get["responses"]["200"]["content"]["application/json"]["schema"]),
            "rows": [
                row(each["name"], each["schema"], each.get("description", ""))
                for each in get.get("parameters", ())
                if each["in"] == "query"
            ],
        }
        for path, get in ((path, methods["get"]) for path, methods in schema["paths"].items())
    ]
    objects = {
        name: [
            row(field, of, of.get("description", "")) for field, of in shape["properties"].items()
        ]
        for name, shape in shapes.items()
        if "properties" in shape and not name.startswith("Paginated")
    }
    return render(request, "api/reference.html", {"operations": operations, "objects": objects})
