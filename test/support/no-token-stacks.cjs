// Stands in for cdktf's capture of a stack for each token. Jest maps each to the sources, which took most of the tests' time.
exports.captureStackTrace = () => [];
