from overfold.store.attempts import insert_attempt


def save_attempt(database, attempt):
    """On its own, as releases 0.1 and 0.2 did."""
    with database.writing() as connection:
        insert_attempt(connection, attempt)
