-- The players' offers of a rematch are withdrawn, and they no longer wait on any invitation. Returns the codes.
-- With both conditions in one statement, a plan made for an empty table would read every open invitation.
CREATE FUNCTION matchmaking.release_invites(players uuid[]) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    codes text[];
BEGIN
    WITH withdrawn AS (
        UPDATE matchmaking.invites SET acceptor = NULL, state = 'withdrawn'
        WHERE state = 'open' AND creator = ANY (players) AND (rematch_of IS NOT NULL) IS TRUE
        RETURNING code
    )
    SELECT ARRAY(TABLE withdrawn) INTO codes;
    WITH freed AS (
        UPDATE matchmaking.invites SET acceptor = NULL
        WHERE state = 'open' AND acceptor IS NOT NULL AND acceptor = ANY (players)
        RETURNING code
    )
    SELECT codes || ARRAY(TABLE freed) INTO codes;
    RETURN codes;
END $$;

-- Claims the pairing or invitation of each proposed match, takes away its players' tickets and offers, and
-- stores it. One row for each, in order. `outcome` is stored, draining, too_many_matches or lost (the claim).
-- `changed` has the codes of the other invitations that were touched.
CREATE OR REPLACE FUNCTION matchmaking.store_starts(proposals json, most_open integer)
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
            changed := matchmaking.release_invites(everyone);
            INSERT INTO matchmaking.starts (match_id, mode, seat_0, seat_1, setup, invite)
            VALUES (wish.match, wish.mode, wish.seats[1], wish.seats[2], wish.setup, wish.invite);
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;
