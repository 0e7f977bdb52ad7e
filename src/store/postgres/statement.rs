//! SQL that diesel's builder cannot say (data-changing CTEs, mostly), prepared once a connection.
//! `diesel::sql_query` would prepare it at every call, which is one more round trip.

use std::borrow::Cow;

use chrono::{DateTime, Utc};
use diesel::pg::Pg;
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::query_dsl::RunQueryDslSupport;
use diesel::serialize::ToSql;
use diesel::sql_types::{self, Array, HasSqlType, Nullable, SingleValue, SqlType, Untyped};
use diesel::{QueryResult, QueryableByName};
use uuid::Uuid;

/// Text with a `?` for each value. Only constants go into the text.
pub(in crate::store) struct Statement<'a> {
    sql: Cow<'static, str>,
    values: Vec<Box<dyn QueryFragment<Pg> + Send + 'a>>,
}

impl<'a> Statement<'a> {
    pub fn new(sql: &'static str) -> Self {
        Self { sql: sql.into(), values: Vec::new() }
    }

    /// Puts each constant wherever the text holds its name.
    pub fn from_template(template: &'static str, constants: &[(&'static str, &'static str)]) -> Self {
        let sql = constants.iter().fold(template.to_owned(), |sql, (name, constant)| sql.replace(name, constant));
        Self { sql: sql.into(), values: Vec::new() }
    }

    pub fn sql(mut self, more: &'static str) -> Self {
        let sql = self.sql.to_mut();
        sql.push(' ');
        sql.push_str(more);
        self
    }

    pub fn bind<T: Value + ToSql<T::Sql, Pg> + Send + 'a>(mut self, value: T) -> Self
    where
        Pg: HasSqlType<T::Sql>,
    {
        self.values.push(Box::new(Bound(value)));
        self
    }

    /// Binds an array with a value for each item. In a busy statement write it as `(SELECT ?)`: a planner that can see
    /// its length plans every call anew.
    pub fn bind_each<I, T>(self, items: impl IntoIterator<Item = I>, value: impl FnMut(I) -> T) -> Self
    where
        Vec<T>: Value + ToSql<<Vec<T> as Value>::Sql, Pg> + Send + 'a,
        Pg: HasSqlType<<Vec<T> as Value>::Sql>,
    {
        self.bind(items.into_iter().map(value).collect::<Vec<_>>())
    }
}

impl QueryFragment<Pg> for Statement<'_> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
        let mut values = self.values.iter();
        for text in self.sql.split('?') {
            out.push_sql(text);
            if let Some(value) = values.next() {
                value.walk_ast(out.reborrow())?;
            }
        }
        Ok(())
    }
}

impl QueryId for Statement<'_> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl Query for Statement<'_> {
    type SqlType = Untyped;
}

impl RunQueryDslSupport for Statement<'_> {}

/// The row of a statement that selects one `count`.
#[derive(QueryableByName)]
pub(in crate::store) struct Count {
    #[diesel(sql_type = sql_types::BigInt)]
    pub count: i64,
}

/// The row of a statement that selects one `id`.
#[derive(QueryableByName)]
pub(in crate::store) struct Id {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
}

struct Bound<T>(T);

impl<T: Value + ToSql<T::Sql, Pg>> QueryFragment<Pg> for Bound<T>
where
    Pg: HasSqlType<T::Sql>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
        out.push_bind_param::<T::Sql, T>(&self.0)
    }
}

/// A Rust type with one obvious SQL type.
pub(in crate::store) trait Value {
    type Sql: SqlType + SingleValue;
}

macro_rules! values {
    ($($rust:ty => $sql:ident),*) => {$(
        impl Value for $rust {
            type Sql = sql_types::$sql;
        }
    )*};
}

values!(bool => Bool, i32 => Integer, i64 => BigInt, f64 => Double, &str => Text, String => Text, &[u8] => Binary);
values!(Vec<u8> => Binary, Uuid => Uuid, DateTime<Utc> => Timestamptz);

impl<T: Value> Value for Option<T> {
    type Sql = Nullable<T::Sql>;
}

impl<T: Value> Value for Vec<T> {
    type Sql = Array<T::Sql>;
}
