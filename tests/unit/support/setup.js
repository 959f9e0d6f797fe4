// The page publishes whether it is busy on <body>.
globalThis.document ??= { body: { dataset: {} } };
