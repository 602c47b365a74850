import { expect, test } from 'vitest';
import { readGrid } from '.';

const MAPS = { maps: true };

// Each row: a text, the code and place of its refusal, words of the message, and options.
// prettier-ignore
test.each([
  ['', 'empty 1:1', 'no cells'],
  [' \n\r\n', 'empty 1:1', 'no cells'],
  ['hello world', 'empty 1:1', 'only text'],
  ['[]', 'empty 1:1', 'no cells'],
  ['\n[[]]', 'empty 2:1', 'no cells'],
  ['1 2 3\n4 5', 'ragged 2:4', 'has 2 cells, but the first has 3'],
  ['1 2\n3 4 5', 'ragged 2:5', 'more than the 2 cells'],
  ['1,2\n3,4,5\n6,7,8', 'ragged 2:5', 'equally long'],
  ['1,2,3\n4,5,', 'ragged 2:5', 'equally long'],
  ['[[1,2],\n [3]]', 'ragged 2:4', 'has 1 cell,'],
  ['[1 2; 3]', 'ragged 1:8', 'equally long'],
  ['[1 2\n3\n4 5]', 'ragged 2:2', 'equally long'],
  [',a,b\n0,1,2\n1', 'ragged 3:2', 'label'],
  ['1,,3\n4,5,6', 'bad-cell 1:3', 'empty'],
  ['1,2,3\n4,"",6', 'bad-cell 2:5', 'empty'],
  ['1\t2\t3\n4\t\t6', 'bad-cell 2:3', 'empty'],
  ['1,2,3\n,5,6', 'bad-cell 2:1', 'empty'],
  [',1,2\n3,4,5', 'bad-cell 1:1', '--header'],
  [',1,2\n3,4,5\n6,7,8', 'bad-cell 1:1', 'empty'],
  [',5,9\n0,4,5\n1,7,8', 'bad-cell 1:1', 'empty'],
  ['[[1,,2]]', 'bad-cell 1:5', 'empty'],
  ['1 -2', 'bad-cell 1:3', '"-2" is negative'],
  ['1 −2', 'bad-cell 1:3', 'negative'],
  ['[[1,-2]]', 'bad-cell 1:5', 'negative'],
  ['1,2\n3,2.5', 'bad-cell 2:3', '"2.5" is not a whole number'],
  ['1;2,5', 'bad-cell 1:3', 'whole'],
  ['1 1.0000000000000000001', 'bad-cell 1:3', 'whole'],
  ['1 1.25e+01', 'bad-cell 1:3', 'whole'],
  ['1 5e-400', 'bad-cell 1:3', 'whole'],
  ['1 2 x\n3 4 5', 'bad-cell 1:5', '"x" is not a number'],
  ['x 1 2\n3 4 5', 'bad-cell 1:1', 'not a number'],
  ['one,2,3\n4,5,6', 'bad-cell 1:1', 'not a number'],
  ['nan 1 2\n3 4 5', 'bad-cell 1:1', 'not a number'],
  ['#N/A,1\n3,4', 'bad-cell 1:1', 'not a number'],
  ['3 apples\n1 2', 'bad-cell 1:3', 'not a number'],
  ['1 2\nTotal 3', 'bad-cell 2:1', 'not a number'],
  ['\u00a01\u00a0é', 'bad-cell 1:4', '"é"'],
  ['1 0x10', 'bad-cell 1:3', 'not a number'],
  ['[[1,null]]', 'bad-cell 1:5', 'not a number'],
  ['[[null,1]]', 'bad-cell 1:3', 'not a number'],
  ['a,b\n1,2', 'bad-cell 1:1', 'not a number', { header: false }],
  ['1,000\n2,000', 'bad-cell 1:3', 'leading zero'],
  ['[[1,050]]', 'bad-cell 1:5', 'leading zero'],
  ['"1,000",2', 'bad-cell 1:1', 'may be 1 or 1000'],
  ['1.000;2', 'bad-cell 1:1', 'may be 1 or 1000'],
  ['1,234\t2', 'bad-cell 1:1', 'thousands'],
  ['1 234\t2', 'bad-cell 1:3', 'thousands'],
  ['1 234;2', 'bad-cell 1:3', 'thousands'],
  ['1 2\n3,0 5', 'bad-cell 2:1', 'one separator'],
  ['1,2\n3;4', 'bad-cell 2:1', 'one separator'],
  ['[[1 2 ... 8 9]]', 'bad-cell 1:7', 'numpy.save'],
  ['array([[1, 2],\n ...,\n [3, 4]])', 'bad-cell 2:2', 'numpy.save'],
  ['[1,2,3,4]', 'bad-shape 1:1', '--shape'],
  ['[1,2,3]', 'bad-shape 1:1', '2x2 does not fit', { shape: [2, 2] }],
  ['1 2\n3 4', 'bad-shape 1:1', '2x2, not 1x4', { shape: [1, 4] }],
  ['{"shape":[2,2],"data":[1]}', 'bad-shape 1:1', 'does not fit'],
  ['{"shape":[1,2],"data":[1,2]}', 'bad-shape 1:1', 'not 2x1', { shape: [2, 1] }],
  ['{"shape":[0,2],"data":[]}', 'bad-shape 1:10', 'from 1'],
  ['{"shape":[1,1,1],"data":[1]}', 'bad-shape 1:10', 'two whole numbers'],
  ['{"shape":[99999,99999],"data":[', 'limit 1:10', '16384x16384'],
  [`{"a":${'['.repeat(99)}`, 'limit 1:69', '64 levels'],
  [`1 ${'9'.repeat(1001)}`, 'limit 1:3', '1000 digits'],
  ['9'.repeat(9000), 'limit 1:1', '--digits'],
  ['1e999999999', 'limit 1:1', '1000 digits'],
  ['title\n'.repeat(1001) + '1', 'limit 1:1', '1000 lines'],
  ['{"rows":[[1]]}', 'syntax 1:1', 'no grid'],
  ['{"grid":[[1]],"data":[2]}', 'syntax 1:15', 'twice'],
  ['[[[1]]]', 'syntax 1:3', 'no more levels'],
  ['['.repeat(9999), 'syntax 1:3', 'no more levels'],
  ['[[1,2],[3,4]', 'syntax 1:13', 'cut short'],
  ['[[1,2},[3,4]]', 'syntax 1:6', 'Expected'],
  ['[[1,2],3]', 'syntax 1:8', 'a row'],
  ['[[1,2 3]]', 'syntax 1:7', 'comma'],
  ['[[1]]\n[[2]]', 'syntax 2:1', 'one grid'],
  ['Input: a = [[1]]\nOutput: [[1]]\nInput: a = [[2]]', 'syntax 3:1', 'one grid'],
  ['```\n1 2\n```\n3 4', 'syntax 4:1', 'one grid'],
  ['1,"2', 'syntax 1:3', 'quote'],
  ['PK\x03\x04', 'syntax 1:1', '.xlsx'],
  ['1\0 \x002\0', 'syntax 1:1', 'UTF-16'],
  ['..#\n#..', 'bad-cell 1:1', 'looks like a map'],
  ['..x\n...', 'bad-cell 1:3', '"x"', MAPS],
  ['...\n.😀.', 'bad-cell 2:2', '"😀"', MAPS],
  ['WWx\n...', 'bad-cell 1:3', '"x"', MAPS],
  ['# my map\n..#', 'bad-cell 1:1', 'never starts a comment', MAPS],
  ['..#\n# note', 'bad-cell 2:3', '"n"', MAPS],
  ['..#\n..', 'ragged 2:3', 'equally long', MAPS],
  ['[.].\n.[#]', 'bad-cell 2:2', 'one carrier', MAPS],
  ['.[..]', 'syntax 1:2', 'one cell', MAPS],
  ['12\n3x', 'bad-cell 2:2', 'digits', { digits: true }],
])('%j is refused: %s', (text, where, words, options) => {
  let error;
  try {
    readGrid(text, options);
  } catch (thrown) {
    error = thrown;
  }
  expect(`${error?.code} ${error?.line}:${error?.column}`).toBe(where);
  expect(error.reason).toContain(words);
});

test.each([
  [undefined, {}, 'bad-option'],
  [[[1, 2]], {}, 'bad-option'],
  ['1', { header: 'yes' }, 'bad-option'],
  ['1', { shape: [1] }, 'bad-shape'],
])('the arguments %j and %j are refused', (source, options, code) => {
  expect(() => readGrid(source, options)).toThrow(expect.objectContaining({ code }));
});
