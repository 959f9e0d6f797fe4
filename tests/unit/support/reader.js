// A stand-in for the reader. As with the real one, the content is a function of the set of files, and a table renames
// the pictures. The real reader's independence of order is tested in tests/reading.
function contentOf(paths) {
  const files = [...new Set(paths)].sort();
  const tables = files.filter((path) => path.endsWith('.csv'));
  const nameOf = (path) => (tables.length > 0 ? path.replace('.jpg', '') : path);
  const pictures = files
    .filter((path) => path.endsWith('.jpg'))
    .map((path) => ({ key: `#${path}`, name: nameOf(path), path }));
  return {
    file: new Blob([JSON.stringify(files)]),
    bytes: new Uint8Array(),
    fingerprint: files.join('+'),
    revision: files.join('+'),
    report: { taggings: tables.length, pictures: pictures.length, images: files.length },
    pictures,
    aliases: new Map(pictures.map(({ key, name }) => [key, name])),
  };
}

const filesIn = async (file) => (file ? JSON.parse(await file.text()) : []);

export const openContent = async (file) => contentOf(await filesIn(file));

export async function readFiles({ paths }, _options, base) {
  const known = await filesIn(base);
  const files = paths.map((path) => ({ path, status: known.includes(path) ? 'known' : 'added' }));
  return { content: contentOf([...known, ...paths]), files, saved: [] };
}
