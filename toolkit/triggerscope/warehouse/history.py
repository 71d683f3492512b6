"""When each finding was first seen, and when it was fixed. Unlike the models, this cannot be rebuilt."""

from triggerscope.warehouse.session import Session


def record(session: Session) -> None:
    """Called at the end of every update."""
    relation = session.builder.tables.relation
    session.connection.execute(f"""
        create table if not exists meta.finding_history (finding_id varchar, first_seen_at timestamptz);
        insert into meta.finding_history
        select finding_id, as_of from {relation("findings")} anti join meta.finding_history using (finding_id)
        cross join {relation("as_of")}
    """)
