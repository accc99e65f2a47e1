PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;

-- `number` counts from 0. Titles stand apart from the records, so that scoring reads few pages.
CREATE TABLE titles (number INTEGER PRIMARY KEY, title TEXT);
CREATE TABLE blocks (block INTEGER PRIMARY KEY, packed BLOB);
CREATE TABLE ids (key TEXT, number INTEGER);

-- The numbers of the titles that hold a term, as rising 32-bit integers, in one row a segment.
CREATE TABLE postings (term TEXT, numbers BLOB);

-- One row: each title's count of terms, a byte each, and what was wrong with the file.
CREATE TABLE summary (lengths BLOB, faults TEXT);
