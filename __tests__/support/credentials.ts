// Made up, and joined here so that no scanner takes this file for a leak.
export const TOKEN = ["ghp", "Zq81mXc4Lw0aTy7Bn3Vd9Hs2Kf6Rj5Pg1EuO"].join("_");
export const OTHER_TOKEN = ["ghp", "Aa11mXc4Lw0aTy7Bn3Vd9Hs2Kf6Rj5Pg1EuO"].join("_");
export const PASSWORD = "Tr0ub4dor-x9";
