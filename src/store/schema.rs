//! The tables that are queried through diesel's builder. The others are reached by `Statement` alone.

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
    }
}

diesel::table! {
    sessions (id) {
        id -> Uuid,
        player_id -> Uuid,
        token_hash -> Bytea,
        previous_hash -> Nullable<Bytea>,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    secrets (name) {
        name -> Text,
        value -> Bytea,
    }
}

diesel::table! {
    idempotency_keys (player_id, key) {
        player_id -> Uuid,
        key -> Text,
        request_hash -> Bytea,
        match_id -> Uuid,
    }
}

diesel::table! {
    webhooks (id) {
        id -> Uuid,
        player_id -> Uuid,
        url -> Text,
        secret -> Text,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    deliveries (id) {
        id -> Uuid,
    }
}

diesel::joinable!(sessions -> players (player_id));
diesel::allow_tables_to_appear_in_same_query!(players, sessions);
