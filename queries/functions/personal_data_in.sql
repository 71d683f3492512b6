-- What a folder or file name tells about a person, or null. Common file endings are not taken for domains.
create temporary function personal_data_in(name string)
returns string
return case
    when (contains(name, '@') or contains(name, '%40')) and name rlike
        '(?i)(^|/)[^/]*[a-z0-9](@|%40)([a-z0-9-]+[.])+(com|org|net|edu|gov|int|mil|info|biz|dev|app|example|test|[a-fh-wy][a-z]|g[a-y]|z[amw])([^a-z]|$)'
        then 'an e-mail address'
    when contains(name, '+') and name rlike '(^|[^0-9A-Za-z])[+][1-9][0-9]{9,14}([^0-9]|$)' then 'a telephone number'
    when name rlike '(^|[^0-9])[0-8][0-9]{2}-[0-9]{2}-[0-9]{4}([^0-9-]|$)' then 'what looks like a social security number'
end
