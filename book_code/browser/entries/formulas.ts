export { markFormula } from "../exercises/mark_formula.ts";
