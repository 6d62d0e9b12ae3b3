<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/widgets/changes/</loc></url>
<url><loc>https://example.com/widgets/coverage/</loc></url>
<url><loc>https://example.com/widgets/example.com/Gadget/v1/</loc></url>
<url><loc>https://example.com/widgets/example.com/Widget/v1/</loc></url>
<url><loc>https://example.com/widgets/example.com/Widget/v1alpha1/</loc></url>
<url><loc>https://example.com/widgets/example.com/</loc></url>
<url><loc>https://example.com/widgets/guides/guide.html</loc></url>
<url><loc>https://example.com/widgets/</loc></url>
</urlset>
