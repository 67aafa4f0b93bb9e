"""Draws the throughput figures as an SVG bar chart."""

from html import escape
from pathlib import Path

LABELS, BARS, ROW = 250, 300, 34


def draw(rates: dict[str, float], tails: dict[str, float], path: Path) -> None:
    height = ROW * len(rates) + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABELS + BARS + 140}" height="{height}"'
        ' font-family="sans-serif" font-size="13" fill="#1c2321">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="24" font-weight="bold">Accepted moves a second, 16 clients</text>',
    ]
    for row, name in enumerate(sorted(rates, key=rates.__getitem__, reverse=True)):
        top, width = 42 + ROW * row, round(BARS * rates[name] / max(rates.values()))
        colour = "#1f7a55" if name.startswith("This server") else "#98a2a8"
        figures = f"{rates[name]:.0f}, p99 {tails[name]:.0f} ms"
        parts += [
            f'<text x="{LABELS - 8}" y="{top + 16}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{width}" height="24" fill="{colour}"/>',
            f'<text x="{LABELS + width + 8}" y="{top + 16}">{figures}</text>',
        ]
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([*parts, "</svg>\n"]))
