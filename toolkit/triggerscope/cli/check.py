from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from triggerscope.cli.audit import FailOn, Output
from triggerscope.errors import InputError


def check(
    paths: Annotated[
        list[Path], Parameter(help="Asset Bundles, Jobs API payloads, Glue create-trigger input, or folders of them.")
    ],
    /,
    *,
    target: Annotated[
        str | None, Parameter(name=["--target", "-t"], help="The bundle's target, if not its default.")
    ] = None,
    var: Annotated[list[str] | None, Parameter(help="NAME=VALUE for a bundle variable. Repeatable.")] = None,
    against: Annotated[Path | None, Parameter(help="The deployed jobs: an export of them, or a warehouse.")] = None,
    workspace: Annotated[str | None, Parameter(help="Which workspace of --against, by name or id.")] = None,
    method: Annotated[
        Literal["reset", "update"] | None,
        Parameter(help="How payloads with new_settings are sent. By default told from their file name and content."),
    ] = None,
    format: Annotated[
        Literal["text", "json", "markdown", "html", "csv", "github"],
        Parameter(help="The report's format; github annotates a pull request."),
    ] = "text",
    output: Output = None,
    fail_on: FailOn = "error",
    config: Annotated[Path | None, Parameter(help="The settings file. By default triggerscope.toml.")] = None,
) -> int:
    """Audit definitions before they are deployed."""
    from triggerscope import check as checking
    from triggerscope.check import annotations
    from triggerscope.report import publish

    if malformed := [each for each in var or () if "=" not in each]:
        raise InputError(f"--var {malformed[0]}: write it as NAME=VALUE")
    if format == "github" and output:
        raise InputError("--format github prints to stdout, where GitHub reads it; leave out --output")
    variables = {name: value for name, _, value in (each.partition("=") for each in var or ())}
    options = checking.Options(target, variables, method, against, workspace)
    inputs = checking.read_inputs(paths, options)
    report = checking.check(inputs, options, config)
    if format not in ("json", "csv"):
        # A reader knows that definitions say nothing about runs.
        may_drop = any(job.method != "create" for job in inputs.jobs)
        report.not_assessed = [each for each in report.not_assessed if may_drop and each.rule == "triggers-dropped"]
    if format == "github":
        print(annotations.render(report), end="")
    else:
        publish(report, format, output, [*paths, *inputs.files, against, config])
    return int(report.fails(fail_on))
