"""Audits definitions before they are deployed, with the rules of an audit, in memory.

The deployed jobs are one snapshot and the proposed ones the next, so the models of history give the changes.
"""

from collections.abc import Sequence
from pathlib import Path

from triggerscope.check import sections
from triggerscope.check.deploy import Deployed, Planned
from triggerscope.check.inputs import Inputs, Options, read_inputs
from triggerscope.check.memory import Memory, is_warehouse
from triggerscope.check.subjects import Subjects
from triggerscope.errors import InputError
from triggerscope.ingest.batch import Batch, Export, Load, batch_of_rows
from triggerscope.report import Report, Section, findings_report
from triggerscope.settings import FILE_NAME, find_settings
from triggerscope.sources.jobs_api import API_JOBS, COMPARISONS, PROPOSALS
from triggerscope.warehouse import file

__all__ = ["Inputs", "Options", "check", "read_inputs"]


def check(inputs: Inputs, options: Options, settings_file: Path | None = None) -> Report:
    against = options.against
    settings = find_settings(settings_file, against and against.parent / FILE_NAME)
    with file.in_memory() as connection:
        memory = Memory(connection, settings)
        if against:
            memory.load_deployed(against, options.workspace)
        deployed = Deployed(memory.session if against else None)
        jobs = deployed.plan(inputs.jobs, options.workspace)
        glue_workspace = deployed.workspace("glue", options.workspace) if inputs.glue_triggers else None
        memory.load(
            lambda load: [*_job_batches(jobs, load, bool(against)), *_glue_batches(inputs, load)], glue_workspace
        )

        session, subjects = memory.session, Subjects(jobs, inputs.glue_triggers, glue_workspace)
        session.builder.build(["findings"])
        report = findings_report(session, locate=subjects.locate, keep=subjects.keeps)
        assert report.as_of
        shown = [Section("Bundles", inputs.notes), sections.triggers_section(session, subjects, report.as_of)]
        if against:
            shown.append(sections.changes_section(session, subjects))
            if is_warehouse(against):
                shown.append(sections.headroom_section(session, subjects))
    report.sections = [section for section in shown if section.lines]
    report.jobs = len(jobs) + len(inputs.glue_triggers)
    report.findings_per_rule = None
    return report


def _job_batches(jobs: Sequence[Planned], load: Load, is_compared: bool) -> list[Batch]:
    given = {Export(Path(), (), was_named=True): [job.row(load.snapshot) for job in jobs]}
    return [batch_of_rows(source, given) for source in (API_JOBS, PROPOSALS, *[COMPARISONS] * is_compared)]


def _glue_batches(inputs: Inputs, load: Load) -> list[Batch]:
    if not inputs.glue_triggers:
        return []
    from triggerscope.ingest.readers import glue

    paths = dict.fromkeys(Path(place.file) for place in inputs.glue_triggers.values())
    batches, unclaimed = glue.read([Export(path, (path,), was_named=True) for path in paths], load)
    if unclaimed:
        raise InputError(f"{unclaimed[0].path}: is not the JSON that Glue's create-trigger takes")
    return batches
