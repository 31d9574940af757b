//! Euclidean nearest neighbours: an 8-bit matrix product shortlists, and the exact distances decide.

use ndarray::{ArrayView1, ArrayView2, Axis};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;

use crate::work::{self, Meter};

/// A block of products this size stays in the second-level cache.
const QUERY_BLOCK: usize = 256;
const BASE_BLOCK: usize = 256;
const SPARE_CANDIDATES: usize = 7;
/// Queries get 7 bits, as 8 would overflow AVX2's 16-bit pair sums. They are stored unsigned, around this middle.
const QUERY_MIDDLE: i32 = 64;

/// For each query, the `count` nearest rows of `base`, nearest first. `meter` advances by queries.
pub fn nearest(queries: ArrayView2<f32>, base: ArrayView2<f32>, count: usize, meter: &Meter) -> Vec<Vec<usize>> {
    let width = base.ncols();
    let gemm = GemmExecutor::<u8, i8, i32>::new();
    // Distances ignore a shift, and centred values use the few bits better.
    let centre = base.mean_axis(Axis(0)).unwrap_or_default();
    let blocks: Vec<_> = base.axis_chunks_iter(Axis(0), BASE_BLOCK).collect();
    let blocks = work::map(&blocks, |rows| {
        let block = Quantized::new(*rows, centre.view(), 127.0);
        let packed = gemm.prepack_b(Matrix::from_data([rows.nrows(), width], &block.codes[..]).transposed());
        (packed, block)
    });

    let query_blocks: Vec<_> = queries.axis_chunks_iter(Axis(0), QUERY_BLOCK).collect();
    let found = work::map(&query_blocks, |rows| {
        let query = Quantized::new(*rows, centre.view(), (QUERY_MIDDLE - 1) as f32);
        let unsigned: Vec<u8> = query.codes.iter().map(|&code| (i32::from(code) + QUERY_MIDDLE) as u8).collect();
        let packed_query = gemm.prepack_a(Matrix::from_data([rows.nrows(), width], &unsigned[..]));
        let mut shortlists = vec![Shortlist::new(count + SPARE_CANDIDATES); rows.nrows()];
        let mut products = vec![0; QUERY_BLOCK * BASE_BLOCK];
        let mut distances = [0.0; BASE_BLOCK];
        for (index, (packed, block)) in blocks.iter().enumerate() {
            let products = &mut products[..rows.nrows() * block.steps.len()];
            gemm.gemm(products, GemmInputA::Packed(&packed_query), GemmInputB::Packed(packed), GemmOptions::default())
                .expect("the shapes agree");
            for ((products, step), shortlist) in
                products.chunks(block.steps.len()).zip(&query.steps).zip(&mut shortlists)
            {
                let distances = &mut distances[..products.len()];
                if block.distances(products, *step, shortlist.worst(), distances) {
                    shortlist.offer(index * BASE_BLOCK, distances);
                }
            }
        }
        meter.advance(rows.nrows(), None);
        let rerank = |(query, shortlist): (ArrayView1<f32>, Shortlist)| shortlist.exact(query, base, count);
        rows.rows().into_iter().zip(shortlists).map(rerank).collect::<Vec<_>>()
    });
    found.into_iter().flatten().collect()
}

/// Centred rows as small integers, each with its own step.
struct Quantized {
    codes: Vec<i8>,
    steps: Vec<f32>,
    /// What the queries' offset adds to each row's product.
    offsets: Vec<i32>,
    half_squares: Vec<f32>,
}

impl Quantized {
    fn new(rows: ArrayView2<f32>, centre: ArrayView1<f32>, largest_code: f32) -> Self {
        let mut block = Self { codes: Vec::new(), steps: Vec::new(), offsets: Vec::new(), half_squares: Vec::new() };
        for row in (&rows - &centre).rows() {
            let step = row.fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs() / largest_code));
            let start = block.codes.len();
            block.codes.extend(row.iter().map(|value| (value / step + 0.5f32.copysign(*value)) as i8));
            block.offsets.push(block.codes[start..].iter().map(|&code| i32::from(code) * QUERY_MIDDLE).sum());
            block.steps.push(step);
            block.half_squares.push(row.dot(&row) / 2.0);
        }
        block
    }

    /// Writes numbers that order like the distances to one query, and says whether any is below `worst`.
    fn distances(&self, products: &[i32], query_step: f32, worst: f32, out: &mut [f32]) -> bool {
        let mut any = false;
        let rows = self.offsets.iter().zip(&self.steps).zip(&self.half_squares);
        for ((out, product), ((offset, step), half_square)) in out.iter_mut().zip(products).zip(rows) {
            *out = half_square - product.wrapping_sub(*offset) as f32 * step * query_step;
            any |= *out < worst;
        }
        any
    }
}

/// The best rows so far, nearest first; unfilled places are infinitely far.
#[derive(Clone)]
struct Shortlist(Vec<(f32, usize)>);

impl Shortlist {
    fn new(size: usize) -> Self {
        Self(vec![(f32::INFINITY, 0); size])
    }

    fn worst(&self) -> f32 {
        self.0[self.0.len() - 1].0
    }

    fn offer(&mut self, first_row: usize, distances: &[f32]) {
        for (row, &distance) in (first_row..).zip(distances) {
            if distance < self.worst() {
                self.0.pop();
                self.0.insert(self.0.partition_point(|(other, _)| *other <= distance), (distance, row));
            }
        }
    }

    fn exact(self, query: ArrayView1<f32>, base: ArrayView2<f32>, count: usize) -> Vec<usize> {
        let measure = |&(_, row): &(f32, usize)| {
            let gap = &base.row(row) - &query;
            (gap.dot(&gap), row)
        };
        let mut rows: Vec<_> = self.0.iter().filter(|(distance, _)| distance.is_finite()).map(measure).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        rows.into_iter().take(count).map(|(_, row)| row).collect()
    }
}
