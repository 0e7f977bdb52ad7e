//! Input, parsed at the edge: each extractor refuses with a problem that names the cause.

mod body;
mod caller;
mod fields;
mod url;

use actix_web::{HttpRequest, web};

pub(super) use body::{Body, Input};
pub(super) use caller::{Bearer, Me, Viewer};
pub(super) use url::{Params, segment, uuid_in_path};

use super::App;
use super::problem::Problem;

fn app_of(request: &HttpRequest) -> Result<&web::Data<App>, Problem> {
    request.app_data().ok_or_else(|| Problem::internal("the app is not registered"))
}
