-- The steps that change tickets or start matches. Each takes a whole batch in one round trip, under one
-- lock, so they cannot race or deadlock, and a replica that freezes holds nothing.
-- They turn sequential scans off: a plan cached while the queue was empty must still serve when it is full.

CREATE FUNCTION matchmaking.lock() RETURNS void LANGUAGE sql
RETURN pg_advisory_xact_lock(hashtext('matchmaking'));

-- Open matches and those about to start. One snapshot covers both, so none is missed between the two.
CREATE FUNCTION matchmaking.matches_of(players uuid[])
RETURNS TABLE (match_id uuid, mode text, started boolean) LANGUAGE sql STABLE AS $$
    SELECT match_id, mode, true FROM match.open_matches WHERE seat_0 = ANY (players) OR seat_1 = ANY (players)
    UNION ALL
    SELECT match_id, mode, false FROM matchmaking.starts
    WHERE (seat_0 = ANY (players) OR seat_1 = ANY (players))
      AND (SELECT seq FROM match.log WHERE log.match_id = starts.match_id AND seq = 1) IS NULL
$$;

-- Whoever was paired with one of these players goes back to waiting, in their old place.
CREATE FUNCTION matchmaking.drop_tickets(players uuid[]) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    partners uuid[];
BEGIN
    WITH dropped AS (DELETE FROM matchmaking.tickets WHERE player = ANY (players) RETURNING partner)
    SELECT array_agg(partner) INTO partners FROM dropped WHERE partner IS NOT NULL;
    IF partners IS NOT NULL THEN
        UPDATE matchmaking.tickets SET pairing = NULL, partner = NULL, confirm_by = NULL, confirmed = false
        WHERE player = ANY (partners);
    END IF;
END $$;

-- One row for each player, in order. `state` is draining, waiting, paired, confirmed (by both) or started.
CREATE FUNCTION matchmaking.join_queue(players uuid[])
RETURNS TABLE (
    state text, match uuid, opponent uuid, waited double precision, opponent_waited double precision,
    firsts_ahead double precision
) LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    joiner uuid;
    mine matchmaking.tickets;
    closed boolean;
BEGIN
    PERFORM matchmaking.lock();
    SELECT draining INTO closed FROM matchmaking.drain WHERE single;
    FOREACH joiner IN ARRAY players LOOP
        opponent := NULL;
        waited := 0;
        SELECT match_id, CASE WHEN started THEN 'started' ELSE 'paired' END INTO match, state
        FROM matchmaking.matches_of(ARRAY[joiner]) WHERE mode = 'rated';
        IF NOT FOUND AND closed THEN
            state := 'draining';
        ELSIF NOT FOUND THEN
            INSERT INTO matchmaking.tickets AS ticket (player) VALUES (joiner)
            ON CONFLICT (player) DO UPDATE
            SET seen_at = now(), confirmed = ticket.confirmed OR (ticket.confirm_by > now()) IS TRUE
            RETURNING * INTO mine;
            match := mine.pairing;
            waited := greatest(extract(epoch FROM now() - mine.since), 0);
            state := CASE WHEN mine.pairing IS NULL THEN 'waiting' ELSE 'paired' END;
            IF mine.confirmed THEN
                SELECT player, greatest(extract(epoch FROM now() - since), 0) INTO opponent, opponent_waited
                FROM matchmaking.tickets WHERE player = mine.partner AND confirmed;
            END IF;
            IF opponent IS NOT NULL THEN
                state := 'confirmed';
                SELECT coalesce(sum(CASE WHEN player = joiner THEN firsts ELSE -firsts END), 0) INTO firsts_ahead
                FROM matchmaking.regulars WHERE player IN (joiner, opponent);
            END IF;
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;

-- Returns the player's rated match, if it is too late to leave.
CREATE FUNCTION matchmaking.leave_queue(leaver uuid) RETURNS uuid
LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    PERFORM matchmaking.lock();
    PERFORM matchmaking.drop_tickets(ARRAY[leaver]);
    RETURN (SELECT match_id FROM matchmaking.matches_of(ARRAY[leaver]) WHERE mode = 'rated' LIMIT 1);
END $$;

-- Drops the tickets of those who have gone quiet or did not confirm in time.
CREATE FUNCTION matchmaking.expire_tickets(quiet interval) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    gone uuid[];
BEGIN
    PERFORM matchmaking.lock();
    gone := ARRAY(
        SELECT player FROM matchmaking.tickets
        WHERE CASE WHEN pairing IS NULL OR confirmed THEN seen_at + quiet ELSE confirm_by END < now()
    );
    IF cardinality(gone) > 0 THEN
        PERFORM matchmaking.drop_tickets(gone);
    END IF;
    RETURN cardinality(gone);
END $$;

-- Returns the players whom it paired. A pair is passed over if either has left or been paired meanwhile.
CREATE FUNCTION matchmaking.pair(ones uuid[], others uuid[], deadline timestamptz) RETURNS SETOF uuid
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    PERFORM matchmaking.lock();
    RETURN QUERY
    WITH pairs AS MATERIALIZED (
        SELECT one, other, gen_random_uuid() AS id FROM unnest(ones, others) AS proposed (one, other)
        WHERE (SELECT pairing IS NULL FROM matchmaking.tickets WHERE player = one)
          AND (SELECT pairing IS NULL FROM matchmaking.tickets WHERE player = other)
    )
    UPDATE matchmaking.tickets SET pairing = id, partner = side.partner, confirm_by = deadline
    FROM pairs, LATERAL (VALUES (one, other), (other, one)) AS side (player, partner)
    WHERE tickets.player = side.player
    RETURNING tickets.player;
END $$;

-- Claims the pairing or invitation of each proposed match, takes away its players' tickets and offers, and
-- stores it. One row for each, in order. `outcome` is stored, draining, too_many_matches or lost (the claim).
-- `changed` has the codes of the other invitations that were touched.
CREATE FUNCTION matchmaking.store_starts(proposals json, most_open integer)
RETURNS TABLE (outcome text, changed text[])
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    wish record;
    closed boolean;
    everyone uuid[];
BEGIN
    PERFORM matchmaking.lock();
    SELECT draining INTO closed FROM matchmaking.drain WHERE single;
    FOR wish IN
        SELECT * FROM json_to_recordset(proposals) AS proposal (
            match uuid, mode text, seats uuid[], ids_0 uuid[], ids_1 uuid[], setup text,
            invite text, acceptor uuid, waiting uuid
        )
    LOOP
        outcome := 'stored';
        changed := '{}';
        everyone := wish.ids_0 || wish.ids_1;
        IF closed THEN
            outcome := 'draining';
        ELSIF wish.mode = 'rated' THEN
            IF (SELECT count(*) FROM matchmaking.tickets
                WHERE player = ANY (wish.seats) AND pairing = wish.match AND confirmed) < 2 THEN
                outcome := 'lost';
            ELSE
                INSERT INTO matchmaking.regulars AS known
                VALUES (wish.seats[1], wish.seats[2:2], 1), (wish.seats[2], wish.seats[1:1], -1)
                ON CONFLICT (player) DO UPDATE
                SET opponents = (excluded.opponents || known.opponents)[:3],
                    firsts = round((known.firsts / 2 + excluded.firsts)::numeric, 9);
            END IF;
        ELSIF most_open IS NOT NULL THEN
            IF most_open <= greatest(
                (SELECT count(*) FROM matchmaking.matches_of(wish.ids_0)),
                (SELECT count(*) FROM matchmaking.matches_of(wish.ids_1))
            ) THEN
                outcome := 'too_many_matches';
            END IF;
        END IF;

        IF outcome = 'stored' AND wish.invite IS NOT NULL THEN
            UPDATE matchmaking.invites SET state = 'started', acceptor = wish.acceptor, match_id = wish.match
            WHERE code = wish.invite
              AND (state = 'open' AND expires_at > now() AND acceptor IS NOT DISTINCT FROM wish.waiting) IS TRUE;
            IF NOT FOUND THEN
                outcome := 'lost';
            END IF;
        END IF;

        IF outcome = 'stored' THEN
            PERFORM matchmaking.drop_tickets(everyone);
            -- A player's offers of a rematch are withdrawn, and they no longer wait on any invitation.
            WITH touched AS (
                UPDATE matchmaking.invites
                SET acceptor = NULL,
                    state = CASE WHEN rematch_of IS NOT NULL AND creator = ANY (everyone)
                                 THEN 'withdrawn' ELSE state END
                WHERE state = 'open' AND (rematch_of IS NOT NULL AND creator = ANY (everyone)) IS TRUE
                      AND creator = ANY (everyone)
                   OR state = 'open' AND acceptor IS NOT NULL AND acceptor = ANY (everyone)
                RETURNING code
            )
            SELECT ARRAY(TABLE touched) INTO changed;
            INSERT INTO matchmaking.starts (match_id, mode, seat_0, seat_1, setup, invite)
            VALUES (wish.match, wish.mode, wish.seats[1], wish.seats[2], wish.setup, wish.invite);
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;
