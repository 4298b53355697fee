//! An obstacle as its line describes it.

use std::path::Path;

use navi::{Plane, Point, Pose, Shape};

use crate::fault::{Fault, Result};
use crate::keys::Keys;
use crate::obj;
use crate::script::Bit;

pub struct Obstacle {
    pub form: Form,
    pub scale: Option<Point>,
    pub rounding: Option<f32>,
    pub pose: Pose,
    pub layer: u32,
    /// The tag of an area.
    pub area: Option<u32>,
    pub is_one_way: bool,
}

pub enum Form {
    Box { half: Point },
    Sphere { radius: f32 },
    Capsule { radius: f32, half_height: f32 },
    Convex { points: Vec<Point> },
    Mesh { mesh: Mesh, from_file: bool },
    Heightfield(Heightfield),
    Polygon { plane: Plane, rings: Vec<Vec<[f32; 2]>> },
    Chain { plane: Plane, points: Vec<[f32; 2]>, closed: bool },
}

#[derive(Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

pub struct Heightfield {
    pub size: [f32; 2],
    pub columns: usize,
    pub heights: Vec<f32>,
    /// Empty, or one for each cell.
    pub holes: Vec<bool>,
}

impl Obstacle {
    pub fn read(op: &str, keys: &Keys, folder: &Path) -> Result<Self> {
        let form = match op {
            "box" => Form::Box { half: keys.need("half")? },
            "sphere" => Form::Sphere { radius: keys.need("radius")? },
            "capsule" => Form::Capsule { radius: keys.need("radius")?, half_height: keys.need("half_height")? },
            "convex" => Form::Convex { points: keys.need("points")? },
            "mesh" => read_mesh(keys, folder)?,
            "heightfield" => Form::Heightfield(read_heightfield(keys)?),
            "polygon" => Form::Polygon { plane: keys.need("plane")?, rings: keys.need("rings")? },
            "chain" => Form::Chain {
                plane: keys.need("plane")?,
                points: keys.need("points")?,
                closed: keys.or("closed", false)?,
            },
            _ => unreachable!("every obstacle of the table of ops is read"),
        };
        Ok(Self {
            form,
            scale: keys.get("scale")?,
            rounding: keys.get("rounding")?,
            pose: Pose::new(keys.or("at", [0.0; 3])?, keys.or("rot", Pose::IDENTITY.rotation)?),
            layer: keys.or("layer", Bit(0))?.0,
            area: keys.get("area")?.map(|Bit(tag)| tag),
            is_one_way: keys.or("one_way", false)?,
        })
    }

    pub fn shape(&self) -> Result<Shape> {
        let mut shape = match &self.form {
            Form::Box { half } => Shape::cuboid(*half)?,
            Form::Sphere { radius } => Shape::sphere(*radius)?,
            Form::Capsule { radius, half_height } => Shape::capsule(*radius, *half_height)?,
            Form::Convex { points } => Shape::convex(points)?,
            Form::Mesh { mesh, from_file } => Shape::mesh(&mesh.vertices, &mesh.triangles).map_err(|error| {
                if *from_file { Fault::new("obj", format!("is not a usable mesh: {error}")) } else { error.into() }
            })?,
            Form::Heightfield(field) => Shape::heightfield(field.size, field.columns, &field.heights, &field.holes)?,
            Form::Polygon { plane, rings } => Shape::polygon(*plane, rings)?,
            Form::Chain { plane, points, closed } => Shape::chain(*plane, points, *closed)?,
        };
        if let Some(scale) = self.scale {
            shape = shape.scaled(scale)?;
        }
        if let Some(rounding) = self.rounding {
            shape = shape.rounded(rounding)?;
        }
        Ok(shape)
    }
}

fn read_mesh(keys: &Keys, folder: &Path) -> Result<Form> {
    let Some(file) = keys.get::<String>("obj")? else {
        let mesh = Mesh { vertices: keys.need("vertices")?, triangles: keys.need("triangles")? };
        return Ok(Form::Mesh { mesh, from_file: false });
    };
    if keys.get::<Vec<Point>>("vertices")?.is_some() || keys.get::<Vec<[u32; 3]>>("triangles")?.is_some() {
        return Err(Fault::new("obj", "cannot be given beside `vertices` or `triangles`"));
    }
    let path = folder.join(file);
    let mesh = std::fs::read(&path).map_err(|error| error.to_string()).and_then(|bytes| obj::parse(&bytes));
    let mesh = mesh.map_err(|cause| Fault::new("obj", format!("cannot be read: {}: {cause}", path.display())))?;
    Ok(Form::Mesh { mesh, from_file: true })
}

fn read_heightfield(keys: &Keys) -> Result<Heightfield> {
    let rows: Vec<Vec<f32>> = keys.need("heights")?;
    let columns = rows.first().map_or(0, Vec::len);
    if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
        let cause =
            format!("must have rows of one length, but row 0 has {columns} and row {odd} has {}", rows[odd].len());
        return Err(Fault::new("heights", cause));
    }
    if columns < 2 || rows.len() < 2 {
        return Err(Fault::new("heights", "must have at least 2 rows of at least 2 numbers"));
    }

    let (across, down) = (columns - 1, rows.len() - 1);
    let mut holes = Vec::new();
    for [column, row] in keys.or::<Vec<[u32; 2]>>("holes", Vec::new())? {
        if column as usize >= across || row as usize >= down {
            return Err(Fault::new("holes", format!("has [{column}, {row}], outside the {across} by {down} cells")));
        }
        holes.resize(across * down, false);
        holes[row as usize * across + column as usize] = true;
    }
    Ok(Heightfield { size: keys.need("size")?, columns, heights: rows.concat(), holes })
}
