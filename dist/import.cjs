module.exports = (id) => import(id);
