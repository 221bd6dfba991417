-- Format 1; docs/storage.md describes it. Triggers added at creation keep every table append-only.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL CHECK (source IN ('external', 'player', 'house', 'carry')),
    target TEXT NOT NULL CHECK (target IN ('external', 'player', 'house', 'carry')),
    amount TEXT NOT NULL CHECK (amount GLOB '[1-9]*'),
    note TEXT NOT NULL,
    balance TEXT NOT NULL CHECK (balance GLOB '[0-9]*'),
    carry TEXT CHECK (carry GLOB '[0-9]*'),
    CHECK (source != target)
);
CREATE INDEX ledger_carry ON ledger (id) WHERE carry IS NOT NULL;
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    game TEXT NOT NULL,
    stake TEXT NOT NULL,
    server_seed TEXT NOT NULL,
    client_seed TEXT NOT NULL
);
CREATE TABLE picks (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL REFERENCES rounds,
    cell TEXT NOT NULL
);
CREATE INDEX picks_round ON picks (round);
CREATE TABLE results (
    id INTEGER PRIMARY KEY REFERENCES rounds,
    outcome TEXT NOT NULL CHECK (outcome IN ('banked', 'auto_banked', 'mine', 'forfeited')),
    payout TEXT NOT NULL,
    balance TEXT NOT NULL,
    xp TEXT NOT NULL
);
CREATE TABLE settings (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    value TEXT NOT NULL
);
CREATE INDEX settings_name ON settings (name);
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
);
