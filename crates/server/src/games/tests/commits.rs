//! Commits that are repeated, broken, refused or held up.

use super::*;

#[tokio::test]
async fn an_attempt_sent_again_is_a_success_and_a_rival_is_not() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    let (attempt, rival) = (table.commit().await, table.commit().await);

    for (commit, outcome) in [(&attempt, Committed::Yes), (&attempt, Committed::Yes), (&rival, Committed::Conflict)] {
        assert_eq!(database.store.commit(commit).await.unwrap(), outcome);
    }
    assert_eq!(table.latest().await.game.seq(), Seq(2));
    database.stop().await;
}

#[tokio::test]
async fn a_step_whose_connection_dies_is_sent_again_and_none_is_cached_unless_committed() {
    let database = Database::start().await;
    let table = TestGame::on(node(&database)).await;
    // The first step is sent in a batch and then three times alone. The second is sent again once.
    let kill_five_commits = "
        create sequence commits;
        create function die() returns trigger language plpgsql as $$ begin
            if nextval('commits') <= 5 then perform pg_terminate_backend(pg_backend_pid()), pg_sleep(5); end if;
            return null;
        end $$;
        create constraint trigger die after insert on steps initially deferred for each row execute function die()";
    database.execute(kill_five_commits).await;

    assert_eq!(table.step(table.player, table.saving().await).await, Err(Code::Unavailable));
    assert!(table.loaded.cached_step(Seq(2)).is_none() && *table.loaded.follow().borrow() == Head::At(Seq(1)));
    assert_eq!(table.step(table.player, table.saving().await).await, Ok(Seq(2)));
    database.stop().await;
}

#[tokio::test]
async fn a_batch_is_one_transaction_and_a_step_that_cannot_join_it_holds_up_no_other() {
    let database = Database::start().await;
    let mut tables = Vec::new();
    for _ in 0..4 {
        tables.push(TestGame::on(node(&database)).await);
    }
    let mut commits = Vec::new();
    for table in &tables {
        commits.push(table.commit().await);
    }
    commits[1].token = Some(secrets::hash("void"));
    let mut holder = database.connect().await;
    let hold = format!("begin; select from heads where game_id = '{}' for update", tables[0].loaded.row.id);
    sqlx::raw_sql(sqlx::AssertSqlSafe(hold)).execute(&mut holder).await.unwrap();

    let mut attempts = commits.into_iter().map(|commit| database.store.commit_batched(commit));
    let held = attempts.next().unwrap();
    let others = async {
        let outcomes = futures_util::future::try_join_all(attempts).await.unwrap();
        assert_eq!(outcomes, [Committed::Conflict, Committed::Yes, Committed::Yes]);
        let transactions = sqlx::query_scalar("select count(distinct xmin::text) from steps where seq = 2");
        assert_eq!(transactions.fetch_one(&mut holder).await.ok(), Some(1_i64));
        sqlx::raw_sql("rollback").execute(&mut holder).await.unwrap();
    };
    assert_eq!(tokio::join!(biased; held, others).0.unwrap(), Committed::Yes);
    database.stop().await;
}

#[tokio::test]
async fn a_step_that_the_database_refuses_fails_alone() {
    let database = Database::start().await;
    let (good, bad) = (TestGame::on(node(&database)).await, TestGame::on(node(&database)).await);
    let refuse = format!("alter table steps add check (game_id <> '{}') not valid", bad.loaded.row.id);
    sqlx::raw_sql(sqlx::AssertSqlSafe(refuse)).execute(&mut database.connect().await).await.unwrap();
    let [good, bad] = [good.commit().await, bad.commit().await].map(|commit| database.store.commit_batched(commit));

    let (good, bad) = tokio::join!(good, bad);
    assert_eq!((good.unwrap(), bad.unwrap_err().code), (Committed::Yes, Code::Internal));
    database.stop().await;
}
