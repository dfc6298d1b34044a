"""A full-text index of statements, which the database itself keeps up to date.

SQLite drops a table's triggers when a migration rebuilds it, so one that alters
`acts_statement` must run `drop` before it and `create` after.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE statement_search USING fts5(text, content='acts_statement',"
        " content_rowid='id', columnsize=0, tokenize='porter unicode61')",
        "CREATE TRIGGER statement_indexed AFTER INSERT ON acts_statement BEGIN"
        " INSERT INTO statement_search(rowid, text) VALUES (new.id, new.text); END",
        "CREATE TRIGGER statement_unindexed AFTER DELETE ON acts_statement BEGIN"
        " INSERT INTO statement_search(statement_search, rowid, text)"
        " VALUES ('delete', old.id, old.text); END",
        "INSERT INTO statement_search(statement_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        # English without its stop words, since "shall not" is not "shall".
        "CREATE TEXT SEARCH DICTIONARY regwatch (TEMPLATE = snowball, LANGUAGE = english)",
        "CREATE TEXT SEARCH CONFIGURATION regwatch (COPY = english)",
        "ALTER TEXT SEARCH CONFIGURATION regwatch ALTER MAPPING REPLACE english_stem WITH regwatch",
        # Words as SQLite finds them: "2015/849" is two, and "Côte" is "Cote". A tsvector
        # holds 1 MB, and a longer statement must still be stored.
        "CREATE FUNCTION regwatch_plain(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$"
        " SELECT regexp_replace(translate(lower(left($1, 100000)),"
        " 'àáâãäçèéêëíîïñóôõöúûü', 'aaaaaceeeeiiinoooouuu'), '[^[:alnum:]]+', ' ', 'g') $$",
        "ALTER TABLE acts_statement ADD COLUMN words tsvector"
        " GENERATED ALWAYS AS (to_tsvector('regwatch', regwatch_plain(text))) STORED",
        "CREATE INDEX statement_search ON acts_statement USING gin (words)",
    ],
}
DROP = {
    "sqlite": [
        "DROP TRIGGER statement_indexed",
        "DROP TRIGGER statement_unindexed",
        "DROP TABLE statement_search",
    ],
    "postgresql": [
        "ALTER TABLE acts_statement DROP COLUMN words",
        "DROP FUNCTION regwatch_plain",
        "DROP TEXT SEARCH CONFIGURATION regwatch",
        "DROP TEXT SEARCH DICTIONARY regwatch",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("web", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
