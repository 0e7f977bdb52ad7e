-- While this has its row, the logs of matches that end are packed in a form that earlier releases cannot read. A new
-- database begins with the row. One that is upgraded gets it from `ludo-server repack`, once the old servers are gone.
CREATE TABLE compact_logs (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);

-- Room for one more version of a row keeps a move on its page, and most rows are of matches that have ended.
ALTER TABLE matches SET (fillfactor = 90);
