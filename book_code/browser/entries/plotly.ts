// @ts-types="plotly-types"
import Plotly from "plotly";

export default Plotly;
