//! Every way in which a request or frame can fail, with its name and its status.

use axum::http::StatusCode;

macro_rules! codes {
    ($($variant:ident $name:literal $status:ident,)*) => {
        /// The stable codes of problem documents. `docs/api.md` lists them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code { $($variant,)* }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(crate) fn status(self) -> StatusCode {
                match self { $(Self::$variant => StatusCode::$status,)* }
            }
        }
    };
}

codes! {
    NotJson "not_json" BAD_REQUEST,
    TooDeep "too_deep" BAD_REQUEST,
    BadUpgrade "bad_upgrade" BAD_REQUEST,
    MissingToken "missing_token" UNAUTHORIZED,
    BadToken "bad_token" UNAUTHORIZED,
    BadInvite "bad_invite" UNAUTHORIZED,
    Forbidden "forbidden" FORBIDDEN,
    AdviceOff "advice_off" FORBIDDEN,
    ChatOff "chat_off" FORBIDDEN,
    NotFirstSeat "not_first_seat" FORBIDDEN,
    UnknownRoute "unknown_route" NOT_FOUND,
    UnknownScenario "unknown_scenario" NOT_FOUND,
    UnknownGame "unknown_game" NOT_FOUND,
    UnknownSeat "unknown_seat" NOT_FOUND,
    UnknownPiece "unknown_piece" NOT_FOUND,
    UnknownStep "unknown_step" NOT_FOUND,
    UnknownConvention "unknown_convention" NOT_FOUND,
    UnknownPlayer "unknown_player" NOT_FOUND,
    UnknownRound "unknown_round" NOT_FOUND,
    UnknownTable "unknown_table" NOT_FOUND,
    UnknownWebhook "unknown_webhook" NOT_FOUND,
    WrongMethod "wrong_method" METHOD_NOT_ALLOWED,
    TooSlow "too_slow" REQUEST_TIMEOUT,
    InviteUsed "invite_used" CONFLICT,
    SeatTaken "seat_taken" CONFLICT,
    GameOver "game_over" CONFLICT,
    GamePaused "game_paused" CONFLICT,
    NotPaused "not_paused" CONFLICT,
    NoClock "no_clock" CONFLICT,
    GameNotOver "game_not_over" CONFLICT,
    NoPrompt "no_prompt" CONFLICT,
    StalePrompt "stale_prompt" CONFLICT,
    AlreadyAnswered "already_answered" CONFLICT,
    ComputerSeat "computer_seat" CONFLICT,
    NothingToUndo "nothing_to_undo" CONFLICT,
    WrongTime "wrong_time" CONFLICT,
    WrongStage "wrong_stage" CONFLICT,
    ConventionTable "convention_table" CONFLICT,
    TooManyGames "too_many_games" CONFLICT,
    StorageFull "storage_full" CONFLICT,
    TooLarge "too_large" PAYLOAD_TOO_LARGE,
    WrongMediaType "wrong_media_type" UNSUPPORTED_MEDIA_TYPE,
    InvalidField "invalid_field" UNPROCESSABLE_ENTITY,
    InvalidQuery "invalid_query" UNPROCESSABLE_ENTITY,
    IllegalOrders "illegal_orders" UNPROCESSABLE_ENTITY,
    InvalidRoster "invalid_roster" UNPROCESSABLE_ENTITY,
    InvalidKey "invalid_idempotency_key" UNPROCESSABLE_ENTITY,
    KeyReused "idempotency_key_reused" UNPROCESSABLE_ENTITY,
    UnexpectedFrame "unexpected_frame" UNPROCESSABLE_ENTITY,
    RateLimited "rate_limited" TOO_MANY_REQUESTS,
    TooManyConnections "too_many_connections" TOO_MANY_REQUESTS,
    Internal "internal" INTERNAL_SERVER_ERROR,
    Unavailable "unavailable" SERVICE_UNAVAILABLE,
    ServerFull "server_full" SERVICE_UNAVAILABLE,
    NewerFormat "newer_format" SERVICE_UNAVAILABLE,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_code_under_its_status() {
        let manual = include_str!("../../../../docs/api.md");
        for code in Code::ALL {
            let (row, name) = (format!("| {} |", code.status().as_u16()), format!("`{}`", code.name()));
            assert!(manual.lines().any(|line| line.starts_with(&row) && line.contains(&name)), "{row} {name}");
        }
    }
}
