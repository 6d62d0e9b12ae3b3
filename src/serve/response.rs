//! An HTTP response. tiny_http's own would drop `Connection: close`, and add a delay.

use mime_guess::mime::{self, Mime};

pub struct Response {
    status: &'static str,
    content_type: Mime,
    location: Option<String>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn file(path: &str, body: impl Into<Vec<u8>>) -> Self {
        // As plain text, a browser shows these and does not download them.
        let is_for_reading = path.ends_with(".md") || path.ends_with(".yaml");
        let content_type = if is_for_reading {
            mime::TEXT_PLAIN
        } else {
            mime_guess::from_path(path).first_or_octet_stream()
        };
        Self::new("200 OK", content_type, body)
    }

    pub fn text(status: &'static str, body: &str) -> Self {
        Self::new(status, mime::TEXT_PLAIN, body)
    }

    pub fn html(status: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self::new(status, mime::TEXT_HTML, body)
    }

    pub fn redirect(location: String) -> Self {
        Self {
            location: Some(location),
            ..Self::text("302 Found", "")
        }
    }

    fn new(status: &'static str, content_type: Mime, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status,
            content_type,
            location: None,
            body: body.into(),
        }
    }

    pub fn is_ok(&self) -> bool {
        self.status.starts_with("200")
    }

    /// Puts HTML at the end of a page. Any other response stays as it is.
    pub fn add_to_page(&mut self, html: &str) {
        if self.content_type == mime::TEXT_HTML {
            let end = memchr::memmem::rfind(&self.body, b"</body>").unwrap_or(self.body.len());
            self.body.splice(end..end, html.bytes());
        }
    }

    /// Writes the status line, the headers, and the empty line after them.
    pub fn head(&self) -> String {
        let charset = if self.content_type.type_() == mime::TEXT {
            "; charset=utf-8"
        } else {
            ""
        };

        let mut head = format!("HTTP/1.1 {}\r\n", self.status);
        head += &format!("Content-Type: {}{charset}\r\n", self.content_type);
        head += &format!("Content-Length: {}\r\n", self.body.len());
        if let Some(location) = &self.location {
            head += &format!("Location: {location}\r\n");
        }
        head += "Cache-Control: no-store\r\n";
        head += "X-Content-Type-Options: nosniff\r\n";
        head + "Connection: close\r\n\r\n"
    }
}
