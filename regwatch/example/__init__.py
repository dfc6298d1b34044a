"""Two invented acts, one in each publisher's format, for seeing regwatch work with no network."""

from jinja2 import Environment, PackageLoader

EU_ACT = "39999R0001"
UK_ACT = "ukpga/9999/1"

_EU_DATES = ("20230301", "20240701", "20251001", "20350101")
_UK_VERSIONS = ("enacted", "2024-04-06", "2025-10-01", "2035-04-06")

# Each template holds every version of its act; `v` counts them from 0.
_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def eu_versions(act: str = EU_ACT) -> dict[str, bytes]:
    """Consolidated Formex by version, oldest first."""
    template = _TEMPLATES.get_template("regulation.xml.jinja")
    return {
        f"0{act[1:]}-{day}": template.render(act=act, day=day, v=v).encode()
        for v, day in enumerate(_EU_DATES)
    }


def uk_versions(act: str = UK_ACT) -> dict[str, bytes]:
    """CLML by version, oldest first."""
    template = _TEMPLATES.get_template("act.xml.jinja")
    return {
        name: template.render(act=act, version=name, v=v).encode()
        for v, name in enumerate(_UK_VERSIONS)
    }
