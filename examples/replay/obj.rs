//! Wavefront OBJ files.

use crate::obstacle::Mesh;

/// Joins all the file's objects into one mesh.
pub fn parse(bytes: &[u8]) -> Result<Mesh, String> {
    // Only names and comments can be in another encoding, and neither matters here.
    let text = without_shading(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'));
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let mut unread = text.as_bytes();
    let (models, _) =
        tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default())).map_err(|error| match error {
            // These come to light only at the end of an object.
            tobj::LoadError::FaceVertexOutOfBounds => "a face names a vertex that the file does not have".into(),
            tobj::LoadError::FaceColorOutOfBounds => "some of its vertices have a colour and others have none".into(),
            _ => {
                let read = &text[..text.len() - unread.len()];
                format!("its line {}, {:?}: {error}", read.lines().count(), read.lines().next_back().unwrap_or(""))
            }
        })?;

    let mut mesh = Mesh::default();
    for model in models {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(model.mesh.positions.as_chunks::<3>().0);
        mesh.triangles.extend(model.mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|i| first + i)));
    }
    if mesh.triangles.is_empty() {
        return Err("it has no faces, or is not OBJ text in UTF-8 with LF or CRLF line ends".into());
    }
    Ok(mesh)
}

/// Blanks the normals and texture coordinates. An obstacle has no use for them, and `tobj` overflows when a face
/// gives one of them a huge index.
fn without_shading(text: &str) -> String {
    let is_shading = |line: &str| matches!(line.split_whitespace().next(), Some("vn" | "vt"));
    text.split_inclusive('\n').map(|line| if is_shading(line) { "\n" } else { line }).collect()
}
