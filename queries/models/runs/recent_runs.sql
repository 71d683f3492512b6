/*
summary = "The runs that started in the audit window."
grain = "run"
view = true
*/
select * from runs where started_at >= (select from_at from audit_window)
