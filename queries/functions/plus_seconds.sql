-- An instant moved by a number of seconds, whatever the session's time zone.
create temporary function plus_seconds(instant timestamp, seconds bigint)
returns timestamp
return timestamp_micros(unix_micros(instant) + seconds * 1000000)
