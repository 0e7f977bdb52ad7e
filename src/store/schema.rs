//! Every table and view, for diesel's builder. A test compares this file with a migrated database.

diesel::table! {
    heartbeat (only_row) {
        only_row -> Bool,
        beat_at -> Timestamptz,
        downtime_ms -> Int8,
        held_until -> Timestamptz,
    }
}

diesel::view! {
    clock {
        wall -> Timestamptz,
        downtime_ms -> Int8,
        uptime_ms -> Int8,
    }
}

diesel::table! {
    secrets (name) {
        name -> Text,
        value -> Bytea,
    }
}

diesel::table! {
    players (id) {
        id -> Uuid,
        name -> Nullable<Text>,
        name_key -> Nullable<Text>,
        shape_key -> Nullable<Text>,
        password_hash -> Nullable<Text>,
        created_at -> Timestamptz,
        rating -> Float8,
        deviation -> Float8,
        rated_matches -> Int8,
        matches -> Int8,
        wins -> Int8,
        captures -> Int8,
        faces -> Array<Int8>,
        nickname -> Nullable<Text>,
        banned_at -> Nullable<Timestamptz>,
        short_matches -> Int8,
        forgotten_matches -> Int8,
        regainable_points -> Float8,
        time_zone -> Nullable<Text>,
        quiet_from -> Nullable<Int2>,
        quiet_to -> Nullable<Int2>,
        vacation_from -> Nullable<Timestamptz>,
        vacation_until -> Nullable<Timestamptz>,
        vacation_year_from -> Nullable<Timestamptz>,
        vacation_spent_ms -> Nullable<Int8>,
        language -> Nullable<Text>,
        pushed_notices -> Nullable<Array<Text>>,
        mailed_notices -> Nullable<Array<Text>>,
    }
}

diesel::table! {
    emails (id) {
        id -> Int8,
        player_id -> Uuid,
        email -> Text,
        address_key -> Bytea,
        confirmed -> Bool,
        credential_stamp -> Nullable<Bytea>,
        expires_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    mail_links (token_hash) {
        token_hash -> Bytea,
        email_id -> Int8,
        purpose -> Text,
        credential_stamp -> Nullable<Bytea>,
        sent_id -> Int8,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    sent_mails (id) {
        id -> Int8,
        purpose -> Text,
        mailbox -> Bytea,
        recipient -> Bytea,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    link_requests (id) {
        id -> Uuid,
        email_id -> Nullable<Int8>,
        address_key -> Nullable<Bytea>,
        asked -> Int8,
        attempts -> Int4,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    reminders (player_id) {
        player_id -> Uuid,
        notices -> Array<Text>,
        attempts -> Int4,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    mail_channel (only_row) {
        only_row -> Bool,
        last_notice -> Int8,
    }
}

diesel::table! {
    identities (issuer, subject) {
        issuer -> Text,
        subject -> Text,
        player_id -> Uuid,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    typing_keys (player_id) {
        player_id -> Uuid,
        key -> Text,
    }
}

diesel::table! {
    sessions (id) {
        id -> Uuid,
        player_id -> Uuid,
        token_hash -> Bytea,
        previous_hash -> Nullable<Bytea>,
        expires_at -> Timestamptz,
        signed_in_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    blocks (blocker_id, blocked_id) {
        blocker_id -> Uuid,
        blocked_id -> Uuid,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    matches (id) {
        id -> Uuid,
        created_at -> Timestamptz,
        public -> Bool,
        rated -> Bool,
        quick -> Bool,
        status -> Text,
        open_kind -> Nullable<Bytea>,
        people -> Array<Uuid>,
        setup -> Text,
        revision -> Int8,
        deadline -> Nullable<Int8>,
        wake_at -> Nullable<Int8>,
        version -> Int4,
        awaited_player -> Nullable<Uuid>,
        state -> Text,
        live -> Bool,
        later_public -> Bool,
    }
}

diesel::table! {
    log_entries (match_id, last_seq) {
        match_id -> Uuid,
        last_seq -> Int4,
        entry -> Text,
    }
}

diesel::table! {
    compact_logs (only_row) {
        only_row -> Bool,
    }
}

diesel::table! {
    packed_logs (match_id) {
        match_id -> Uuid,
        entries -> Bytea,
    }
}

diesel::table! {
    participants (player_id, created_at, match_id) {
        player_id -> Uuid,
        created_at -> Timestamptz,
        match_id -> Uuid,
        public -> Bool,
        standing -> Text,
        ended_at -> Nullable<Timestamptz>,
        heard_at -> Nullable<Int8>,
    }
}

diesel::table! {
    match_changes (player_id, number) {
        player_id -> Uuid,
        number -> Int8,
        match_id -> Uuid,
        unseen -> Bool,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    seen (player_id, match_id) {
        player_id -> Uuid,
        match_id -> Uuid,
        seq -> Int4,
    }
}

diesel::table! {
    invitations (invited_id, match_id) {
        invited_id -> Uuid,
        match_id -> Uuid,
        sender_id -> Uuid,
        circle -> Text,
        created_at -> Timestamptz,
        expires_at -> Timestamptz,
        sent_at -> Nullable<Array<Timestamptz>>,
    }
}

diesel::table! {
    idempotency_keys (player_id, key) {
        player_id -> Uuid,
        key -> Text,
        request_hash -> Bytea,
        match_id -> Uuid,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    settlements (match_id) {
        match_id -> Uuid,
        due_at -> Timestamptz,
        by_first_model -> Bool,
    }
}

diesel::table! {
    short_matches (match_id) {
        match_id -> Uuid,
    }
}

diesel::table! {
    rating_changes (player_id, match_id) {
        player_id -> Uuid,
        match_id -> Uuid,
        number -> Int8,
        rating_before -> Float8,
        deviation_before -> Float8,
        rating_after -> Float8,
        deviation_after -> Float8,
    }
}

diesel::table! {
    rating_balances (player_id, opponent_id) {
        player_id -> Uuid,
        opponent_id -> Uuid,
        points -> Float8,
    }
}

diesel::table! {
    vacation_changes (player_id) {
        player_id -> Uuid,
        changed_at -> Timestamptz,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    withdrawals (player_id) {
        player_id -> Uuid,
        created_at -> Timestamptz,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    reports (id) {
        id -> Uuid,
        reporter_id -> Nullable<Uuid>,
        player_id -> Uuid,
        name -> Nullable<Text>,
        nickname -> Nullable<Text>,
        reason -> Text,
        match_id -> Nullable<Uuid>,
        text -> Nullable<Text>,
        created_at -> Timestamptz,
        closed_at -> Nullable<Timestamptz>,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    daily_stats (day) {
        day -> Date,
        counted_until -> Timestamptz,
        players -> Int8,
        new_players -> Int8,
        active_players -> Int8,
        matches -> Int8,
    }
}

diesel::table! {
    active_players (player_id) {
        player_id -> Uuid,
    }
}

diesel::table! {
    site_webhook (only_row) {
        only_row -> Bool,
        last_notice -> Int8,
    }
}

diesel::table! {
    site_deliveries (id) {
        id -> Uuid,
        player_id -> Uuid,
        body -> Text,
        attempts -> Int4,
        created_at -> Timestamptz,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    push_subscriptions (id) {
        id -> Uuid,
        player_id -> Uuid,
        session_id -> Nullable<Uuid>,
        endpoint -> Text,
        p256dh -> Bytea,
        auth -> Bytea,
        language -> Nullable<Text>,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    push_channel (only_row) {
        only_row -> Bool,
        last_notice -> Int8,
    }
}

diesel::table! {
    pushes (id) {
        id -> Uuid,
        subscription_id -> Uuid,
        match_id -> Uuid,
        notice_id -> Int8,
        body -> Text,
        attempts -> Int4,
        waiting -> Bool,
        created_at -> Timestamptz,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    presence (player_id, match_id, server_id) {
        player_id -> Uuid,
        match_id -> Uuid,
        server_id -> Uuid,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    outbox (id) {
        id -> Int8,
        created_at -> Timestamptz,
        match_id -> Uuid,
        player_id -> Uuid,
        body -> Text,
    }
}

diesel::table! {
    notices (player_id, id) {
        player_id -> Uuid,
        id -> Int8,
        expires_at -> Timestamptz,
        body -> Text,
    }
}

diesel::table! {
    webhooks (id) {
        id -> Uuid,
        player_id -> Uuid,
        url -> Text,
        secret -> Text,
        created_at -> Timestamptz,
        rules_version -> Int4,
    }
}

diesel::table! {
    deliveries (id) {
        id -> Uuid,
        webhook_id -> Uuid,
        body -> Text,
        attempts -> Int4,
        created_at -> Timestamptz,
        due_at -> Timestamptz,
    }
}

diesel::joinable!(emails -> players (player_id));
diesel::joinable!(identities -> players (player_id));
diesel::joinable!(sessions -> players (player_id));
diesel::joinable!(typing_keys -> players (player_id));
diesel::joinable!(webhooks -> players (player_id));
diesel::joinable!(deliveries -> webhooks (webhook_id));
diesel::joinable!(packed_logs -> matches (match_id));
diesel::allow_tables_to_appear_in_same_query!(
    blocks,
    clock,
    deliveries,
    emails,
    heartbeat,
    idempotency_keys,
    identities,
    invitations,
    log_entries,
    mail_links,
    match_changes,
    matches,
    notices,
    outbox,
    packed_logs,
    participants,
    players,
    push_subscriptions,
    pushes,
    rating_balances,
    rating_changes,
    secrets,
    seen,
    sessions,
    settlements,
    short_matches,
    typing_keys,
    webhooks
);
