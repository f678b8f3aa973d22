SwaggerUIBundle({
  url: "/api/openapi.json",
  dom_id: "#routes",
  deepLinking: true,
  tryItOutEnabled: true,
  // By default the page would send the description's address to a validator elsewhere.
  validatorUrl: null,
});
