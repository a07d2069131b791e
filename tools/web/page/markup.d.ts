// The bundler gives a file of markup or a triangle list as its text, and gathers the style sheets into one.
declare module "*.html" {
  const markup: string;
  export default markup;
}
declare module "*.tri" {
  const text: string;
  export default text;
}
declare module "*.css";
