-- The moment up to which time has been given back, so that servers which hold the clocks together give it only once.
ALTER TABLE heartbeat ADD held_until timestamptz NOT NULL DEFAULT 'epoch';

-- Whether its players sit at the board, which puts its deadlines first. A match made by the first release says no.
ALTER TABLE matches ADD live boolean NOT NULL DEFAULT false;
