// The bundler gives a file of markup as its text, and gathers the style sheets into one.
declare module "*.html" {
  const markup: string;
  export default markup;
}
declare module "*.css";
