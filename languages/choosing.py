"""Finds the language on offer that is nearest to one that a reader names."""

from languages.catalogue import codes


def nearest(tag: str) -> str | None:
    """Return `es` for `es-CL` and `zh-Hans` for `zh_cn`, or None if nothing is near."""
    offered = {code.lower(): code for code in codes()}
    tag = tag.strip().lower().replace("_", "-")
    if tag in offered:
        return offered[tag]
    language, _, region = tag.partition("-")
    kin = [code for code in offered if code.partition("-")[0] == language]
    if len(kin) > 1:
        from babel.core import get_global

        # A region implies a script, as Taiwan does for Chinese.
        likely = get_global("likely_subtags")
        full = likely.get(f"{language}_{region.upper()}") or likely.get(language, "")
        script = [] if len(region) > 3 else full.lower().split("_")[1:2]
        wanted = {*tag.split("-"), *script}
        kin.sort(key=lambda code: (not wanted.issuperset(code.split("-")), -len(code)))
    return offered[kin[0]] if kin else None
